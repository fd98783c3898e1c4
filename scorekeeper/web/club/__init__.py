"""Club nights: the organiser's pages, the players' link, the board and the printouts."""
