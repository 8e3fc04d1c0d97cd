"""Functions that compute when they are called, and the frozen records that they return."""
