"""What is learnt about this table: dice kits, seats, the play area. Internal."""
