"""Cards, hands, melds and layoffs."""
