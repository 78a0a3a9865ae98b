package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

// callTimeout bounds a provider that keeps retrying a request to the cloud.
const callTimeout = 2 * time.Minute

// A plugin is a running provider. It speaks version 5 of Terraform's plugin protocol, of which three unary calls are
// needed; the generated bindings are internal to Terraform's own modules.
type plugin struct {
	process *exec.Cmd
	client  *http.Client
}

func startPlugin(binary string, environment []string) (*plugin, error) {
	process := exec.Command(binary)
	process.Env = append([]string{
		"TF_PLUGIN_MAGIC_COOKIE=d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		"PLUGIN_PROTOCOL_VERSIONS=5", "TF_LOG=off", "TF_LOG_SDK=off", "TF_LOG_SDK_PROTO=off", "TF_LOG_SDK_MUX=off",
		"TF_LOG_SDK_HELPER_SCHEMA=off", "TF_LOG_SDK_FRAMEWORK=off", "GOGC=400",
	}, environment...)
	output, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	p := &plugin{process: process}
	// The greeting is CORE|VERSION|NETWORK|ADDRESS|grpc|.
	greeting, _ := bufio.NewReader(output).ReadString('\n')
	parts := strings.Split(greeting, "|")
	if len(parts) < 5 {
		p.stop()
		return nil, fmt.Errorf("%s is no provider: it said %q", binary, greeting)
	}
	transport := &http.Transport{
		Protocols: new(http.Protocols),
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, parts[2], parts[3])
		},
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	p.client = &http.Client{Transport: transport, Timeout: callTimeout}
	return p, nil
}

func (p *plugin) stop() {
	_ = p.process.Process.Kill() // it may have crashed
	_ = p.process.Wait()
}

// call returns an error only when the provider gave no answer.
func (p *plugin) call(method string, request message) (message, error) {
	frame := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(request))), request...)
	response, err := p.client.Post("http://plugin/tfplugin5.Provider/"+method, "application/grpc",
		bytes.NewReader(frame))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	const header = 5
	if len(body) < header {
		return nil, errors.New(method + ": " + response.Header.Get("Grpc-Message") +
			response.Trailer.Get("Grpc-Message"))
	}
	return body[header:], nil
}

// A message is encoded as a protocol buffer. Only its length-delimited fields are read and written.
type message []byte

func (m message) with(field protowire.Number, content []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), content)
}

func (m message) all(field protowire.Number) []message {
	var found []message
	for len(m) > 0 {
		number, kind, size := protowire.ConsumeField(m)
		if size < 0 {
			break
		}
		if number == field && kind == protowire.BytesType {
			content, _ := protowire.ConsumeBytes(m[protowire.SizeTag(number):])
			found = append(found, content)
		}
		m = m[size:]
	}
	return found
}

func (m message) first(field protowire.Number) message {
	if found := m.all(field); len(found) > 0 {
		return found[0]
	}
	return nil
}

// errorsIn returns the summary and detail of each diagnostic in a field that is an error.
func (m message) errorsIn(field protowire.Number) []string {
	severityError := protowire.AppendVarint(protowire.AppendTag(nil, 1, protowire.VarintType), 1)
	var texts []string
	for _, diagnostic := range m.all(field) {
		if bytes.HasPrefix(diagnostic, severityError) {
			texts = append(texts, string(diagnostic.first(2))+" "+string(diagnostic.first(3)))
		}
	}
	return texts
}
