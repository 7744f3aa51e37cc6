"""Generated pictures of cards and dice, with exact labels. Nothing here needs PyTorch."""
