"""The data folder: photos, backups, and checking it all."""
