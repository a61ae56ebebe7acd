bool works_on_both_clocks();

int main() { return works_on_both_clocks() ? 0 : 1; }
