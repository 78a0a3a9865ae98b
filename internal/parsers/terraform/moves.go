package terraform

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
)

// A move is a moved block, with absolute addresses.
type move struct{ from, to string }

const (
	// maxFormerAddresses ends the search through moves that lead in a circle and grow on the way.
	maxFormerAddresses = 256
	// maxCombinations ends the search for several calls that gain or lose count at once, which doubles with each.
	maxCombinations = 32
)

// A moveSet holds the moved blocks of a module, and leads on to those of its callers. It is nil without any.
type moveSet struct {
	moves []move
	// byTarget holds positions in moves, and mentioned the addresses that they name, with and without their last key.
	byTarget  map[string][]int
	mentioned map[string]bool
	outer     *moveSet
}

func readMoves(m *module) *moveSet {
	var outer *moveSet
	if m.call != nil {
		outer = m.call.module.moves
	}
	if len(m.config.Moves) == 0 {
		return outer
	}
	set := &moveSet{byTarget: map[string][]int{}, mentioned: map[string]bool{}, outer: outer}
	for _, block := range m.config.Moves {
		from, to := config.Address(block.Argument("from"), nil), config.Address(block.Argument("to"), nil)
		if from != "" && to != "" {
			set.add(move{m.prefix + from, m.prefix + to})
		}
	}
	return set
}

func (s *moveSet) add(mv move) {
	s.byTarget[mv.to] = append(s.byTarget[mv.to], len(s.moves))
	s.moves = append(s.moves, mv)
	for _, addr := range []string{mv.from, mv.to} {
		for i := range len(addr) + 1 {
			if i == len(addr) || addr[i] == '[' {
				s.mentioned[addr[:i]] = true
			}
		}
	}
}

func (s *moveSet) all(yield func(move) bool) {
	for ; s != nil; s = s.outer {
		for _, mv := range s.moves {
			if !yield(mv) {
				return
			}
		}
	}
}

// leadingTo returns the moves whose target an address lies under, in order.
func (s *moveSet) leadingTo(addr string) (moves []move) {
	for ; s != nil; s = s.outer {
		var positions []int
		for i := range len(addr) + 1 {
			if i == len(addr) || addr[i] == '.' || addr[i] == '[' {
				positions = append(positions, s.byTarget[addr[:i]]...)
			}
		}
		slices.Sort(positions)
		for _, position := range positions {
			moves = append(moves, s.moves[position])
		}
	}
	return moves
}

func (s *moveSet) mentions(block string) bool {
	return s != nil && (s.mentioned[block] || s.outer.mentions(block))
}

// undo returns the address that the move turns into the given one. A move without keys takes all
// instances along, and one with a key on either side takes one.
func (mv move) undo(addr string) (string, bool) {
	rest, ok := strings.CutPrefix(addr, mv.to)
	whole := !strings.HasSuffix(mv.from, "]") && !strings.HasSuffix(mv.to, "]")
	if !ok || rest != "" && rest[0] != '.' && (rest[0] != '[' || !whole) {
		return "", false
	}
	return mv.from + rest, true
}

// impliedIndex returns the index from which the engine moves an instance by itself, when count is
// added to its block or taken from it.
func (in *instance) impliedIndex(moves *moveSet) (index string, ok bool) {
	if moves != nil && moves.mentions(in.module.prefix+in.block.Address) {
		return "", false
	}
	if in.index == "" {
		return "[0]", true
	}
	return "", in.index == "[0]" || in.index == address.AnyKey && repetitionOf(in.block) == counted
}

// firstAddress returns the start of the chain of moves that leads to the instance, or "". The engine
// refuses a move that joins a chain anywhere else.
func (in *instance) firstAddress() string {
	if chain := in.module.moves.undoAll([]string{in.address}); len(chain) > 1 {
		return chain[len(chain)-1]
	}
	return ""
}

// formerAddresses returns the addresses whose state the instance takes over, and those for which that
// depends on the engine or on an unknown key.
func (in *instance) formerAddresses() (sure, perhaps []string) {
	moves := in.module.moves
	starts := []string{in.address}
	if index, ok := in.impliedIndex(moves); ok && in.block.Mode == config.Managed {
		starts = append(starts, in.module.prefix+in.block.Address+index)
	}
	sure = moves.undoAll(starts)
	all := moves.undoAll(sure, in.impliedModuleMoves()...)
	switch {
	case strings.Contains(in.address, address.AnyKey):
		sure = in.movedToUnknownKeys(moves)
		return sure, slices.DeleteFunc(all[1:], func(former string) bool { return slices.Contains(sure, former) })
	case len(all) == len(sure) || in.module.ev.engineFlavour() == hashiCorp:
		return sure[1:], nil
	case in.module.ev.engineFlavour() == openTofu:
		return all[1:], nil
	default:
		return sure[1:], all[len(sure):]
	}
}

// movedToUnknownKeys returns what moved blocks lead to an instance whose keys are not all known. A
// block that names a key is taken at its word that the key exists.
func (in *instance) movedToUnknownKeys(moves *moveSet) []string {
	starts := []string{in.address}
	for mv := range moves.all {
		starts = lists.AppendNew(starts, withKeysOf(mv.to, in.address))
	}
	return moves.undoAll(starts)[len(starts):]
}

// withKeysOf fills in the unknown keys of an address, as far as another address runs alongside it.
func withKeysOf(other, addr string) string {
	for {
		before, after, unknown := strings.Cut(addr, address.AnyKey)
		rest, alongside := strings.CutPrefix(other, before)
		if !unknown || !alongside || !strings.HasPrefix(rest, "[") || strings.HasPrefix(rest, address.AnyKey) {
			return addr
		}
		addr = before + address.InstanceKey.FindString(rest) + after
	}
}

// takenIn returns the addresses that move to somewhere inside an unread call, under its present
// address or a former one.
func (in *instance) takenIn(former []string) []string {
	var taken []string
	moves := in.module.moves
	for mv := range moves.all {
		if slices.ContainsFunc(append([]string{in.address}, former...), func(call string) bool {
			return strings.HasPrefix(address.Block(mv.to), address.Block(call)+".")
		}) {
			taken = append(taken, moves.undoAll([]string{mv.from})...)
		}
	}
	return taken
}

// impliedMove returns the move of a call that only OpenTofu makes by itself.
func (in *instance) impliedMove(explicit *moveSet) (move, bool) {
	index, ok := in.impliedIndex(explicit)
	if !ok || in.block.Mode != config.Call {
		return move{}, false
	}
	return move{in.module.prefix + in.block.Address + index, in.address}, true
}

// impliedModuleMoves returns those of the instance and of the calls above it, the innermost first.
func (in *instance) impliedModuleMoves() []move {
	m := in.module
	if m.implied == nil {
		m.implied = []move{}
		for call := m.call; call != nil; call = call.module.call {
			if mv, ok := call.impliedMove(m.moves); ok {
				m.implied = append(m.implied, mv)
			}
		}
	}
	if own, ok := in.impliedMove(m.moves); ok {
		return append([]move{own}, m.implied...)
	}
	return m.implied
}

// undoAll returns the addresses, and then all from which any chain of moves leads to one of them.
func (s *moveSet) undoAll(starts []string, implied ...move) []string {
	addresses := append(make([]string, 0, min(len(starts)*(1+len(implied)), maxFormerAddresses)), starts...)
	for i := 0; i < len(addresses) && len(addresses) < maxFormerAddresses; i++ {
		if i >= len(starts) && len(addresses) >= maxCombinations {
			implied = nil
		}
		for _, moves := range [][]move{implied, s.leadingTo(addresses[i])} {
			for _, mv := range moves {
				if earlier, ok := mv.undo(addresses[i]); ok {
					addresses = lists.AppendNew(addresses, earlier)
				}
			}
		}
	}
	return addresses
}
