# tests/unit/test-allocation.c stands between the library and everything that allocates.

$(O)/tests/test-allocation: private OUR_LIBS += \
	$(foreach name,malloc calloc reallocarray free arena_alloc arena_copy opendir,-Wl,--wrap=$(name))
