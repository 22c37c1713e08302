"""Static pictures, which survive without a kernel."""
