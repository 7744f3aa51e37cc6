"""The running program: the table, what it stores, who may use it, and its pages. Internal."""
