"""Frame and request timings: recording, summaries and exports."""
