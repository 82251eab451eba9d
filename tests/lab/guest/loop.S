/* A whole arm64 program that retires exactly 200,000,005 instructions. */
	.globl	_start
_start:
	ldr	x0, =100000000
1:	subs	x0, x0, #1
	b.ne	1b
	nop
	mov	x0, #0
	mov	x8, #93 /* exit */
	svc	#0
