# make check-samples SAMPLES=DIR reads public recordings: DIR has NAME.data.xz and NAME.blocks.tsv.

.PHONY: check-samples
check-samples: all
	$(Q)BUILD=$(abspath $(O)) SAMPLES='$(abspath $(SAMPLES))' tests/run tests/samples/test-samples.sh
