"""The rules that are stated as expressions: custom rules, named rules, and rules on values."""
