# Adds up the summary that `gcov -n` prints, for the files of eventdb/.

/^File / {
	file = $2
	gsub(/'|\.\//, "", file)
}

/^Lines executed:/ && file ~ /^eventdb\// {
	share = substr($2, length("executed:") + 1) + 0
	missed = int($4 * (100 - share) / 100 + 0.5)
	printf "%6.1f%% %5d missed  %s\n", share, missed, file | "sort -n"
	all_lines += $4
	all_missed += missed
	file = ""
}

END {
	close("sort -n")
	printf "%6.1f%% of %d lines in eventdb/\n", 100 - 100 * all_missed / all_lines, all_lines
}
