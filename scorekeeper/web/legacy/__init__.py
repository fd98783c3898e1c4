"""What only pages and programs of earlier releases use."""
