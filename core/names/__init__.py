"""Who is meant: team sheets, team names, and the linking of prose to both."""
