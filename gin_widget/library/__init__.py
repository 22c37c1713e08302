"""The records that are kept for the user: matches, their notes, score sheets and drafts."""
