"""The setter's next questions: why it is broken, what is loose, what is needless."""
