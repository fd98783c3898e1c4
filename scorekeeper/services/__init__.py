"""What people can do, where a rule must hold. Each function owns its transaction. No Flask."""
