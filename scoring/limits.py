"""Limits on what a night may hold, all well above what a family brings."""

MOST_PLAYERS = 60
MOST_STARTING_TOKENS = 10**9
MOST_TOKEN_VALUE = 10**9
MOST_AMOUNT = 10**12
MOST_BALANCE = 10**15  # a browser's numbers are exact up to about 9 * 10**15
MOST_AGREED_ROUNDS = 100_000
LONGEST_NAME = 60
LONGEST_NIGHT_NAME = 120
LONGEST_NOTE = 500
LONGEST_ID = 200
