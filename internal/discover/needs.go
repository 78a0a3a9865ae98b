package discover

import "github.com/ownlint/ownlint/graph"

// runTimeReads returns an edge for each object that a declaration needs and that some unit makes, or may make.
func runTimeReads(edges []*graph.Edge, units map[string]*graph.Unit) (reads []*graph.Edge) {
	anyCluster := func(key graph.Key) graph.Key {
		key.Cluster = graph.Term{}
		return key
	}
	needed := map[graph.Term]bool{}
	for _, edge := range edges {
		for _, need := range edge.Needs {
			needed[need.Name] = true
		}
	}
	made, madeOutsideGitOps := map[graph.Key]bool{}, map[graph.Key]bool{}
	for _, edge := range edges {
		if edge.Verb != graph.Owns || edge.Key.Cluster.IsZero() || !needed[edge.Key.Name] {
			continue
		}
		made[edge.Key] = true
		if !units[edge.Unit].Delivers {
			madeOutsideGitOps[anyCluster(edge.Key)] = true
		}
	}
	for _, edge := range edges {
		for _, need := range edge.Needs {
			if key := edge.KeyOf(need); made[key] || madeOutsideGitOps[anyCluster(key)] {
				reads = append(reads, edge.ReadOf(need))
			}
		}
	}
	return reads
}
