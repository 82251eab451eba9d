/* A treap of boundaries. A change copies the paths that it touches. */
#include "eventdb/blocks/spaces.h"

#include <errno.h>
#include <sys/random.h>

#include "eventdb/base/hash.h"

/* A change walks two paths, and a random tree of 2^32 nodes is nowhere near half this deep. */
#define MAX_NEW_NODES 1024

enum {
	LOWER,
	HIGHER
};

static uint64_t priority(const struct spaces *spaces, space_t node)
{
	return hash_code(spaces->nodes.items[node].address ^ spaces->salt);
}

static space_t add_node(struct spaces *spaces, struct space_node node)
{
	spaces->nodes.items[spaces->nodes.count] = node;
	return (space_t)spaces->nodes.count++;
}

static space_t writable(struct spaces *spaces, space_t node)
{
	return node >= spaces->first_new ? node : add_node(spaces, spaces->nodes.items[node]);
}

/* The nodes of `tree` on one side of `address`, which is itself left out. */
static space_t cut(struct spaces *spaces, space_t tree, uint64_t address, int side)
{
	const struct space_node *nodes = spaces->nodes.items;

	while (tree &&
	       (side == LOWER ? nodes[tree].address >= address : nodes[tree].address <= address))
		tree = nodes[tree].child[side];
	if (!tree)
		return 0;

	const space_t inner = cut(spaces, nodes[tree].child[!side], address, side);

	if (inner != nodes[tree].child[!side]) {
		tree = writable(spaces, tree);
		spaces->nodes.items[tree].child[!side] = inner;
	}
	return tree;
}

static space_t join(struct spaces *spaces, space_t lower, space_t higher)
{
	if (!lower || !higher)
		return lower | higher;

	const bool lower_on_top = priority(spaces, lower) > priority(spaces, higher);
	const space_t top = writable(spaces, lower_on_top ? lower : higher);
	space_t *inner = &spaces->nodes.items[top].child[lower_on_top ? HIGHER : LOWER];

	*inner = lower_on_top ? join(spaces, *inner, higher) : join(spaces, lower, *inner);
	return top;
}

int space_map(struct spaces *spaces, space_t *space, uint64_t start, uint64_t end, uint32_t value)
{
	if (start >= end)
		return 0;
	if (spaces->nodes.count > UINT32_MAX - MAX_NEW_NODES ||
	    array_reserve(&spaces->nodes, MAX_NEW_NODES) < 0)
		return -ENOMEM;
	if (!spaces->nodes.count) {
		add_node(spaces, (struct space_node){ 0 });
		/* So that no file can choose addresses that make the tree a list. */
		if (getrandom(&spaces->salt, sizeof(spaces->salt), 0) < 0)
			return -errno;
	}
	spaces->first_new = (uint32_t)spaces->nodes.count;

	const space_t first = add_node(spaces, (struct space_node){ start, value });
	const space_t after =
		add_node(spaces, (struct space_node){ end, space_find(spaces, *space, end) });
	const space_t lower = join(spaces, cut(spaces, *space, start, LOWER), first);
	const space_t higher = join(spaces, after, cut(spaces, *space, end, HIGHER));

	*space = join(spaces, lower, higher);
	return 0;
}

uint32_t space_find(const struct spaces *spaces, space_t space, uint64_t address)
{
	uint32_t value = 0;

	while (space) {
		const struct space_node *node = &spaces->nodes.items[space];

		if (node->address <= address)
			value = node->value;
		space = node->child[node->address <= address ? HIGHER : LOWER];
	}
	return value;
}
