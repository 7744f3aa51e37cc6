"""One module for each area, with a `blueprint` and, where 400 will not do, `STATUSES` for its refusals."""
