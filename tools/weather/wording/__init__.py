"""From findings to the artifact, the model's JSON and sentences. Nothing made here is read back."""
