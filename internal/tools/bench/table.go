package main

import (
	"fmt"
	"strings"
)

func printHeader() {
	printRow("Input", "Work", "ownlint", "Compared with", "Ratio", "Target")
	fmt.Println(strings.Repeat("|---", 6) + "|")
}

func printRow(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }

// A comparison is one row of the table.
type comparison struct {
	input, work string
	ours        *series
	peer        string
	theirs      *series
}

// print leaves the ratio to judge, which is called only when both sides were measured.
func (c comparison) print(judge func(ours, theirs figure) (ratio, target string)) {
	for _, side := range []*series{c.ours, c.theirs} {
		if side.err != nil {
			printRow(c.input, c.work, "", c.peer, "", "skipped: "+side.err.Error())
			return
		}
	}
	ours, theirs := c.ours.median(), c.theirs.median()
	ratio, target := judge(ours, theirs)
	printRow(c.input, c.work, ours.String(), c.peer+": "+theirs.String(), ratio, target)
}

func verdict(target string, met bool) string {
	if met {
		return target + ": met"
	}
	return target + ": **missed**"
}

// atMost judges ownlint's time as a multiple of the other's. A limit of 0 is no target.
func atMost(limit float64) func(ours, theirs figure) (string, string) {
	return func(ours, theirs figure) (string, string) {
		ratio := ours.seconds / theirs.seconds
		text := fmt.Sprintf("%.2f times", ratio)
		if limit == 0 {
			return text, ""
		}
		return text, verdict(fmt.Sprint("at most ", limit), ratio <= limit)
	}
}

// asFast judges the other's time as a multiple of ownlint's. A least ratio of 0 is no target.
func asFast(least float64) func(ours, theirs figure) (string, string) {
	return func(ours, theirs figure) (string, string) {
		ratio := theirs.seconds / ours.seconds
		text := fmt.Sprintf("%.1f times as fast", ratio)
		if theirs.stopped {
			text = "over " + text
		}
		if least == 0 || theirs.stopped && ratio < least {
			return text, ""
		}
		return text, verdict(fmt.Sprint("at least ", least), ratio >= least)
	}
}

// within judges ownlint's memory alone.
func within(mib float64) func(ours, theirs figure) (string, string) {
	return func(ours, _ figure) (string, string) {
		return "", verdict(fmt.Sprint("at most ", mib, " MiB"), ours.mib <= mib)
	}
}

func tenfold(large, small figure) (string, string) {
	const limit = 12
	time, memory := large.seconds/small.seconds, large.mib/small.mib
	return fmt.Sprintf("%.1f times the time, %.1f times the memory", time, memory),
		verdict(fmt.Sprint("at most ", limit), max(time, memory) <= limit)
}
