"""Writers of what goes on paper: PDF, and pictures of cards."""
