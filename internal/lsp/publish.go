package lsp

import (
	"crypto/sha256"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/report"
)

// A publisher sends the diagnostics of one project where they differ from what the editor has.
type publisher struct {
	server *server
	// sent holds a digest of the last message about each file.
	sent map[uri.URI][sha256.Size]byte
	// good holds the diagnostics of the last check that ran.
	good map[uri.URI]*protocol.PublishDiagnosticsParams
	// complaint is the error that was shown last.
	complaint string
}

// publish takes nil to clear all.
func (p *publisher) publish(c *check) {
	p.good, p.complaint = c.messages(), ""
	p.send(p.good)
}

// fail keeps the diagnostics of the last check that ran, and says why this one did not.
func (p *publisher) fail(c *check) {
	messages := map[uri.URI]*protocol.PublishDiagnosticsParams{}
	maps.Copy(messages, p.good)
	for address, message := range c.messages() {
		if len(message.Diagnostics) > 0 {
			messages[address] = message
		}
	}
	p.send(messages)
	if complaint := report.Printable(c.err.Error()); complaint != p.complaint {
		p.complaint = complaint
		p.server.show(protocol.MessageTypeError, complaint)
	}
}

// messages has one for each open file of the project, so that every version of it gets an answer.
func (c *check) messages() map[uri.URI]*protocol.PublishDiagnosticsParams {
	messages := map[uri.URI]*protocol.PublishDiagnosticsParams{}
	if c == nil {
		return messages
	}
	for name, diagnostics := range c.diagnostics {
		f := c.fileAt(name)
		messages[f.uri] = &protocol.PublishDiagnosticsParams{
			URI:         f.uri,
			Diagnostics: lists.Map(diagnostics, func(d diagnostic) protocol.Diagnostic { return d.Diagnostic }),
		}
		if f.buffer != nil {
			messages[f.uri].Version = protocol.NewOptional(f.buffer.version)
		}
	}
	return messages
}

// send puts the open files last. Who has the answer to an edit then has those about all other files.
func (p *publisher) send(messages map[uri.URI]*protocol.PublishDiagnosticsParams) {
	earlier := p.sent
	p.sent = map[uri.URI][sha256.Size]byte{}
	for _, address := range slices.Sorted(maps.Keys(earlier)) {
		if messages[address] == nil {
			p.server.notify(protocol.MethodTextDocumentPublishDiagnostics,
				&protocol.PublishDiagnosticsParams{URI: address, Diagnostics: []protocol.Diagnostic{}})
		}
	}
	addresses := slices.Sorted(maps.Keys(messages))
	for _, closed := range []bool{true, false} {
		for _, address := range addresses {
			if message := messages[address]; message.Version.IsZero() == closed {
				encoded, _ := protocol.Marshal(message) // notify fails as well
				p.sent[address] = sha256.Sum256(encoded)
				if p.sent[address] != earlier[address] {
					p.server.notify(protocol.MethodTextDocumentPublishDiagnostics, message)
				}
			}
		}
	}
}
