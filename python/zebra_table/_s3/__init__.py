"""Tables at ``s3://`` URLs."""
