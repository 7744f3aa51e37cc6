"""The dashboard: thin routes, templates and static files. The only user of Flask."""
