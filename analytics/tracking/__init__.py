"""From commands to units: whom each command went to, and what became of them."""
