"""What every area uses: errors and records, files, seeds and extras."""
