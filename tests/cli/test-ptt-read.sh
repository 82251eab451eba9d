#!/usr/bin/env bash
# event-mon ptt decode and ptt summary.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=recordings.sh
. "$(dirname "$0")/recordings.sh"

BASICS='[.kind, .length, .requester, .tag, .address, .time]'

# Entries that HiSilicon published on linux-pci, with the meanings given for them.
published_8dw() {
	entry8 60002008 010002ff 00000820 ab44e710 011ea82a
	entry8 60000001 01001e0f 00000004 02810040 2ee
}
MEANING_8DW='["MWr",8,"01:00.0",2,"0x820ab44e710",18786346] ["MWr",1,"01:00.0",30,"0x402810040",750]'

published_4dw() {
	dws 40200fff 0080100f 00000400 00010148 94208768 00000040 51010040 00000000
}
MEANING_4DW='["MRd",1,"00:10.0",16,"0x40000010148",2047] ["CplD",16,"51:00.1",0,null,1896]'

mixed() {
	entry8 40000010 010001ff 00001000 0 # 01:00.0 writes 64 bytes
	entry8 40000001 0100020f 00001ffc 0 # and 4 more
	entry8 00000020 020003ff 00005000 0 # 02:00.0 reads 128
	entry8 4a000020 00000080 02000300 0 # and gets them
	entry8 0a000000 00082004 02000400 0 # 00:01.0 refuses a request of its
}

# trace_file MODE RECORDS
trace_file() {
	save in "$("$1" "$(attr 42 0)" "$(trace_info 6)$2")"
}

# decodes "DW0 DW1 DW2 DW3 [TIME [PREFIX]]" LINE: the line is shown with single spaces.
decodes() {
	local words
	read -ra words <<<"$1"
	save in "$(entry8 "${words[@]}")"
	run 0 event-mon ptt decode in
	equal "$(awk 'NR == 2 { $1 = $1; print }' out)" "$2"
}

test_published_entries_decode_in_every_container() {
	local format meaning mode
	for format in 8 4; do
		meaning=$MEANING_8DW
		[ $format = 8 ] || meaning=$MEANING_4DW
		for mode in raw little:file_mode little:pipe_mode big:file_mode big:pipe_mode; do
			ORDER=${mode%:*}
			save in "$("published_${format}dw")"
			[ "$mode" = raw ] || trace_file "${mode#*:}" "$(trace_piece 0 "$(hex_of <in)")"
			run 0 event-mon ptt decode --json in
			json "$BASICS" "$meaning"
			run 0 event-mon ptt decode --json - < <(cat in)
			json "$BASICS" "$meaning"
		done
	done
}

test_every_kind_shows_its_own_fields() {
	decodes "00000000 0100073c fffff003 0" "0 MRd 1024 01:00.0 7 0xfffff000 be=0xc,0x3"
	decodes "21000001 ffff000f ffffffff fffffffc ffffffff" \
		"4294967295 MRdLk 1 ff:1f.7 0 0xfffffffffffffffc be=0xf,0x0"
	decodes "02000001 00000001 00000cf8 0" "0 IORd 1 00:00.0 0 0xcf8 be=0x1,0x0"
	decodes "42000001 00000003 00000cfc 0" "0 IOWr 1 00:00.0 0 0xcfc be=0x3,0x0"
	decodes "04000001 0000010f 03090104 0" "0 CfgRd0 1 00:00.0 1 target=03:01.1 register=0x104 be=0xf,0x0"
	decodes "45000001 0000010f 03000ffc 0" "0 CfgWr1 1 00:00.0 1 target=03:00.0 register=0xffc be=0xf,0x0"
	decodes "4a000000 01000000 0080057f 0" "0 CplD 1024 00:10.0 5 success completer=01:00.0 bytes=4096 lower=0x7f"
	decodes "0b000000 01008004 00800500 0" "0 CplLk 0 00:10.0 5 abort completer=01:00.0 bytes=4 lower=0x0"
	decodes "4c000002 01000000 00002000 0" "0 FetchAdd 2 01:00.0 0 0x2000"
	decodes "6d000001 01000000 1 00002000" "0 Swap 1 01:00.0 0 0x100002000"
	decodes "4e000004 01000000 00002000 0" "0 CAS 4 01:00.0 0 0x2000"
	decodes "7b000010 010000ff 1 0" "0 DMWr 16 01:00.0 0 0x100000000 be=0xf,0xf"
	decodes "34000000 01000020 0 0" "0 Msg 0 01:00.0 0 code=0x20 message=Assert_INTA routing=local"
	decodes "72000002 000000aa 01000000 0" "0 MsgD 2 00:00.0 0 code=0xaa routing=by-id target=01:00.0"
	decodes "31000000 010000aa 1 00002000" "0 Msg 0 01:00.0 0 0x100002000 code=0xaa routing=by-address"
	decodes "40fdf801 0100ff0f 00001000 0 0 910abcde" \
		"0 MWr 1 01:00.0 1023 0x1000 be=0xf,0x0 pasid=0xabcde tc=7 attr=7 at=2 th td poisoned"
	run 0 event-mon ptt decode --json in
	json '[.pasid, .first_be, .last_be, .tc, .poisoned]' '[703710,"0xf","0x0",7,true]'
}

test_4dw_entries_carry_the_upper_tag_bits() {
	save in "$(dws 81000801 0100010f 1000 0 80800801 0100010f 1000 0)"
	run 0 event-mon ptt decode --json in
	json '[.kind, .tag]' '["MWr",513] ["MWr",257]'
}

test_pieces_are_joined_by_their_buffer() {
	local all first second
	all=$(published_8dw) first=${all:0:64} second=${all:64}
	trace_file file_mode "$(trace_piece 0 "${first:0:16}" && trace_piece 3 "${second:0:48}" &&
		trace_piece 0 "" && trace_piece 0 "${first:16}" && trace_piece 3 "${second:48}")"
	run 0 event-mon ptt decode --json in
	json "$BASICS" "$MEANING_8DW"
}

test_a_long_trace_loses_nothing_between_reads() {
	save in "$(mixed)"
	for _ in {1..11}; do cat in in >twice && mv twice in; done
	save head "$(pipe_mode "$(attr 42 0)" "$(trace_info 6 && record 71 0 "$(u64 327680 0 0 0 0)")")"
	run 0 event-mon ptt summary --json - < <(cat head in)
	json 'select(.section == "total") | [.tlps, .bytes]' '[10240,401408]'
}

test_filters_choose_by_kind_requester_and_address() {
	save in "$(mixed)"
	chosen() {
		run 0 event-mon ptt decode --json "${@:2}" in
		json .tag "$1"
	}
	chosen "1 2 4" --kind 'mwr, Cpl'
	chosen "3 3 4" --kind completion --kind non-posted
	chosen "3 3 4" --requester 0000:02:00.0
	chosen "1 2" --address 0x1000+4096
	chosen "1 3" --address 0x103f,5000-5001
	chosen "" --address 0x1040-0x1ffb
	has err "No TLP passes"
	chosen 3 --requester 02:00.0 --kind MRd
	run 2 event-mon ptt decode --kind MWx in
	has err "'MWx' is not a kind" CplD
	run 2 event-mon ptt decode --requester 01:20.0 in
	run 2 event-mon ptt decode --address 2-1 in
	run 2 event-mon ptt decode --address ffffffffffffffff+2 in
}

test_the_summary_counts_a_reads_bytes_once() {
	save in "$(mixed)"
	run 0 event-mon ptt summary --json in
	rows() { json "select(.section == \"$1\") | del(.section) | [.[]]" "$2"; }
	rows total '[2,5,196,128]'
	rows kind '["MWr",2,68,0] ["MRd",1,0,128] ["CplD",1,128,0] ["Cpl",1,0,0]'
	rows requester '["02:00.0",3,128,128] ["01:00.0",2,68,0]'
	rows page '["0x1000",2,68,0] ["0x5000",1,0,128]'
	rows size '[4,4,1] [36,64,1] [68,128,1]'
	rows failure '["unsupported","02:00.0","00:01.0",1,128]'
	run 0 event-mon ptt summary --top 1 in
	has out "5 TLPs carry 196 bytes" "and 1 more" "FAILED COMPLETIONS"
	lacks out 0x5000
}

test_the_busiest_of_many_pages_are_found() {
	local page
	save in "$(for ((page = 0; page < 1200; page++)); do
		dws 80000800 0100000f "$((page % 200 == 7 ? 77 : page))000" 0
	done)"
	run 0 event-mon ptt summary --json --top 2 in
	json 'select(.page or .pages) | [.page // .pages, .tlps]' '[1194,1200] ["0x77000",7] ["0x0",1]'
}

test_gaps_padding_and_a_pattern_are_mentioned() {
	save in "$(file_mode "$(attr 42 0)" "$(trace_info 6 1 && record 11 0 "$(u64 0 64 1)" &&
		trace_piece 0 "$(entry8 60000001 0100000f abcd0001 0 && zeros 64)")")"
	run 0 event-mon ptt decode --json in
	json .address 0x100000000
	has err "TLPs are missing" "skipped: 2" "pattern 1"
}

test_damage_gives_the_rest_and_an_offset() {
	save in "$(published_8dw && dws 1 2 3 4 5 6 7 8 && entry8 1f000000 0 0 0 && published_8dw)"
	run 1 event-mon ptt decode --json in
	json .kind "MWr MWr Unknown MWr MWr"
	has err "corrupt at offset 64" "2 such"
	save in "$(published_8dw)00"
	run 1 event-mon ptt summary in
	has out "2 TLPs"
	has err "truncated at offset 64"
	trace_file file_mode "$(trace_piece 0 "$(published_8dw)")"
	run 1 event-mon ptt decode --json - < <(head -c -1 in)
	json .tag 2
	has err "stdin: truncated at offset 343"
}

test_a_raw_trace_with_a_blank_start_needs_its_format() {
	save in "$(zeros 1024 && published_4dw)"
	run 1 event-mon ptt decode in
	has err --raw
	run 0 event-mon ptt decode --json --raw 4dw in
	json "$BASICS" "$MEANING_4DW"
	run 2 event-mon ptt decode --raw 5dw in
}

test_what_is_no_ptt_trace_is_refused() {
	local file
	save in "$(file_mode "$(attr 8 0)" "$(trace_info 1 && trace_piece 0 "$(published_8dw)")")"
	run 1 event-mon ptt decode in
	has err "Intel PT"
	equal "$(cat out)" ""
	save in "$(file_mode "$(attr 0 0)" "$(record 68 0)")"
	run 1 event-mon ptt summary in
	has err "no PTT trace" "ptt record"
	for file in "$ROOT/LICENSE" "$BUILD/bin/event-mon"; do
		run 1 event-mon ptt decode "$file"
		has err "neither a perf.data file nor a raw PTT trace"
	done
}

run_tests
