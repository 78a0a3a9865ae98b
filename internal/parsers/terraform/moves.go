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

// maxFormerAddresses ends the search through moves that lead in a circle and grow on the way.
const maxFormerAddresses = 256

func readMoves(m *module) []move {
	var moves []move
	for _, block := range m.config.Moves {
		from, to := config.Address(block.Argument("from"), nil), config.Address(block.Argument("to"), nil)
		if from != "" && to != "" {
			moves = append(moves, move{m.prefix + from, m.prefix + to})
		}
	}
	return moves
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

func (mv move) mentions(block string) bool {
	names := func(addr string) bool {
		rest, ok := strings.CutPrefix(addr, block)
		return ok && (rest == "" || rest[0] == '[')
	}
	return names(mv.from) || names(mv.to)
}

// impliedIndex returns the index from which the engine moves an instance by itself, when count is
// added to its block or taken from it.
func (in *instance) impliedIndex(moves []move) (index string, ok bool) {
	block := in.module.prefix + in.block.Address
	if slices.ContainsFunc(moves, func(mv move) bool { return mv.mentions(block) }) {
		return "", false
	}
	if in.index == "" {
		return "[0]", true
	}
	return "", in.index == "[0]" || in.index == address.AnyKey && repetitionOf(in.block) == counted
}

func (in *instance) movesAbove() []move {
	var moves []move
	for m := range in.module.lineage {
		moves = append(moves, m.moves...)
	}
	return moves
}

// firstAddress returns the start of the chain of moves that leads to the instance, or "". The engine
// refuses a move that joins a chain anywhere else.
func (in *instance) firstAddress() string {
	if chain := undoAll([]string{in.address}, in.movesAbove()); len(chain) > 1 {
		return chain[len(chain)-1]
	}
	return ""
}

// formerAddresses returns the addresses whose state the instance takes over, and those for which that
// depends on the engine or on an unknown key.
func (in *instance) formerAddresses() (sure, perhaps []string) {
	moves := in.movesAbove()
	starts := []string{in.address}
	if index, ok := in.impliedIndex(moves); ok && in.block.Mode == config.Managed {
		starts = append(starts, in.module.prefix+in.block.Address+index)
	}
	sure = undoAll(starts, moves)
	all := undoAll(sure, append(in.impliedModuleMoves(moves), moves...))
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
func (in *instance) movedToUnknownKeys(moves []move) []string {
	starts := []string{in.address}
	for _, mv := range moves {
		starts = lists.AppendNew(starts, withKeysOf(mv.to, in.address))
	}
	return undoAll(starts, moves)[len(starts):]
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
	moves := in.movesAbove()
	for _, mv := range moves {
		if slices.ContainsFunc(append([]string{in.address}, former...), func(call string) bool {
			return strings.HasPrefix(address.Block(mv.to), address.Block(call)+".")
		}) {
			taken = append(taken, undoAll([]string{mv.from}, moves)...)
		}
	}
	return taken
}

// impliedModuleMoves returns the moves that only OpenTofu makes by itself.
func (in *instance) impliedModuleMoves(explicit []move) []move {
	var moves []move
	for call := in; call != nil; call = call.module.call {
		if index, ok := call.impliedIndex(explicit); ok && call.block.Mode == config.Call {
			moves = append(moves, move{call.module.prefix + call.block.Address + index, call.address})
		}
	}
	return moves
}

// undoAll returns the addresses, and then all from which any chain of moves leads to one of them.
func undoAll(addresses []string, moves []move) []string {
	addresses = slices.Clone(addresses)
	for i := 0; i < len(addresses) && len(addresses) < maxFormerAddresses; i++ {
		for _, mv := range moves {
			if earlier, ok := mv.undo(addresses[i]); ok && !slices.Contains(addresses, earlier) {
				addresses = append(addresses, earlier)
			}
		}
	}
	return addresses
}
