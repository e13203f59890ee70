"""What the rewriters are asked, and which of their sentences may be used."""
