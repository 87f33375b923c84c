"""Reading the journal, and taking entries back."""
