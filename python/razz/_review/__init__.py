"""Reviews of one player's hands. Their public names are in `razz` itself."""
