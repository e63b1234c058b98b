"""Parts and stock to layouts, lower bounds and a verdict; and the layout checker."""
