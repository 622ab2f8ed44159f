// Only depth is kept, and seen from the sun it is linear, so there is nothing to work out.
void main() {}
