"""An instruction model, on this computer or on the user's server, as a rewriter and as a witness."""
