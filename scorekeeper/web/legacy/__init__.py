"""What only release 1's page, and programs written for it, use. It only translates."""
