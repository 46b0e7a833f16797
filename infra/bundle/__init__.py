"""What `sam build` runs. None of it is deployed."""
