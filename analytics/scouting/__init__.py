"""Reading the enemy: what sightings prove, and what past games suggest."""
