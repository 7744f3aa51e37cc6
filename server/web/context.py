"""What a view may reach."""

from flask import current_app

from server.services import Services


def services() -> Services:
    found: Services = current_app.extensions["services"]
    return found
