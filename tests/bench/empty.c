/* The floor for any command: what the kernel and the C library spend on a process. */
int main(void)
{
	return 0;
}
