"""The texts themselves: what the page's viewer shows, worst cases first."""
