"""What an experiment's hits have in common, and what two results share."""
