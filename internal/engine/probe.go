package engine

import "slices"

// probe looks for failures to name, once a search is too large to decide anything. From each fork of
// the first run it follows only the questions that the other answer raises, and combines none.
func probe(try func(*run) error, runs []*run) ([]*run, error) {
	first := runs[0]
	limit, mattered, named := first.limit(), first.mattered(), map[string]bool{}
	for _, f := range first.forks {
		// One failure says enough about an unknown that is held against many bounds or patterns.
		if !mattered[f.question] || f.labels == nil && len(f.holes) == 1 && named[f.holes[0].Name] {
			continue
		}
		for branch := 1; branch < f.branches && len(runs) < limit; branch++ {
			for r := first.departure(f.question, branch); r != nil && len(runs) < limit; r = r.sequel() {
				if err := try(r); err != nil {
					return nil, err
				}
				if runs = append(runs, r); !r.agreesWith(first) {
					for _, hole := range f.holes {
						named[hole.Name] = true
					}
					break
				}
			}
		}
	}
	return runs, nil
}

// sequel changes the answer to the last question that r asked and its parent did not. It is nil if there is none.
func (r *run) sequel() *run {
	for _, f := range slices.Backward(r.forks) {
		if _, asked := r.parent.taken[f.question]; !asked && f.branch == 0 {
			return r.departure(f.question, 1)
		}
	}
	return nil
}
