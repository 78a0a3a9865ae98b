package discover

import "github.com/ownlint/ownlint/graph"

// runTimeReads returns an edge for each object that a declaration needs and that some unit makes, or may make.
func runTimeReads(edges []*graph.Edge, units map[string]*graph.Unit) (reads []*graph.Edge) {
	anyCluster := func(key graph.Key) graph.Key {
		key.Cluster = graph.Term{}
		return key
	}
	made, madeOutsideGitOps := map[graph.Key]bool{}, map[graph.Key]bool{}
	for _, edge := range edges {
		if edge.Verb != graph.Owns || edge.Key.Cluster.IsZero() {
			continue
		}
		made[edge.Key] = true
		if !units[edge.Unit].Delivers {
			madeOutsideGitOps[anyCluster(edge.Key)] = true
		}
	}
	for _, edge := range edges {
		for _, need := range edge.Needs {
			if read := edge.ReadOf(need); made[read.Key] || madeOutsideGitOps[anyCluster(read.Key)] {
				reads = append(reads, read)
			}
		}
	}
	return reads
}
