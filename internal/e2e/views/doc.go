// Package views tests the commands that show the graph, and --with, from the command line.
package views
