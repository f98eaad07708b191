"""The rules that are written as expressions: custom rules, named rules, and rules on values."""
