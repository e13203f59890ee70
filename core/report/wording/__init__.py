"""From a plan's points to sentences. The phrases are data, in `resources/phrases`."""
