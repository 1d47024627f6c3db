"""The interactive viewer: its window, fly controls, panel and clock."""
