// Command bench measures ownlint beside a floor and its peers, and prints a Markdown table. Run it with
// make bench; docs/performance.md gives the method.
//
//	bench [FLAGS] [DIR[=ROW,...]]...
//	bench generate DIR SERVICES
//
// It runs itself as floor, survey and render.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	is := func(name string, operands int) bool { return len(args) == operands+1 && args[0] == name }
	switch {
	case is("floor", 1):
		return floor(args[1])
	case is("folder scan", 2):
		return printJSON(takeSurvey(args[1], args[2]))
	case is("render", 0):
		return printJSON(renderAll())
	case is("generate", 2):
		services, err := strconv.Atoi(args[2])
		if err != nil {
			return err
		}
		return generate(args[1], services)
	default:
		return printTable(args)
	}
}

func printJSON(answer any, err error) error {
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(answer)
}

func printTable(args []string) error {
	var b bench
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&b.ownlint, "ownlint", "bin/ownlint", "the binary to measure")
	flags.IntVar(&b.runs, "runs", 5, "runs of ownlint and the floor")
	flags.IntVar(&b.peerRuns, "peer-runs", 1, "runs of each peer")
	flags.IntVar(&b.edits, "edits", 1000, "edits in the typing row")
	flags.DurationVar(&b.limit, "limit", 2*time.Minute, "stop a scanner after this long")
	flags.StringVar(&b.helmValues, "helm-set", "", "values for every helm template, as for its --set")
	flags.StringVar(&b.sources, "sources", "", "a store that ownlint fetch has filled, for every run of ownlint")
	services := flags.Int("services", 123, "services in the smaller generated platform; 0 for no platform")
	list := flags.String("rows", strings.Join(allRows, ","), "the rows to print, but for a folder given as DIR=ROW,...")
	_ = flags.Parse(args) // it exits on an error
	if b.runs < 1 || b.peerRuns < 1 || b.edits < 10 {
		return errors.New("-runs and -peer-runs must be at least 1, and -edits at least 10")
	}
	rows, err := parseRows(*list)
	if err != nil {
		return err
	}
	folders, err := parseFolders(flags.Args(), *list)
	if err != nil {
		return err
	}
	if err := b.prepare(); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch) //nolint:errcheck // it lies in the temporary folder
	printHeader()
	for _, f := range folders {
		if err := b.takeSurvey(f); err != nil {
			return err
		}
		b.printFolder(f)
	}
	needsPlatform := func(row string) bool { return row != "growth" && row != "version" }
	if *services > 0 && slices.ContainsFunc(rows, needsPlatform) {
		if err := b.printPlatform(*services, rows); err != nil {
			return err
		}
	}
	if slices.Contains(rows, "growth") {
		b.printGrowth()
	}
	if slices.Contains(rows, "version") {
		b.printVersion()
	}
	return nil
}

func (b *bench) prepare() (err error) {
	if b.ownlint, err = filepath.Abs(b.ownlint); err != nil {
		return err
	}
	if b.self, err = os.Executable(); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "ownlint-bench"); err != nil || b.sources == "" {
		return err
	}
	return b.linkSources()
}

func parseRows(list string) ([]string, error) {
	rows := strings.Split(list, ",")
	for _, row := range rows {
		if !slices.Contains(allRows, row) {
			return nil, fmt.Errorf("unknown row %q; the rows are %s", row, strings.Join(allRows, ", "))
		}
	}
	return rows, nil
}

func parseFolders(args []string, defaultRows string) ([]*folder, error) {
	var folders []*folder
	for _, arg := range args {
		name, list, own := strings.Cut(arg, "=")
		if !own {
			list = defaultRows
		}
		rows, err := parseRows(list)
		if err != nil {
			return nil, err
		}
		dir, err := filepath.Abs(name)
		if err == nil {
			dir, err = filepath.EvalSymlinks(dir)
		}
		if err != nil {
			return nil, err
		}
		folders = append(folders, &folder{name: filepath.Base(dir), dir: dir, rows: rows})
	}
	return folders, nil
}
