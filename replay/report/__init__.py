"""Stand-alone HTML: the verdict sheet and the exported replay."""
