package guard

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"time"

	"github.com/cfngate/cfngate/internal/engine"
)

// maxCachedBytes leaves out large documents, which seldom repeat.
const maxCachedBytes = 4096

// transition is what the shim does next on one document, after the answers so far: it asks a question, or it ends.
type transition struct {
	question []byte
	outcome  outcome
}

// asker answers one of the shim's questions.
type asker func(question []byte) answer

// evaluateCached spares the shim an evaluation that it has made before. The questions of that one are put
// to ask again, since the answers are the path condition's, and the shim runs once an answer is new.
func (e *Engine) evaluateCached(at engine.CacheKey, ask asker, evaluate func(asker) (outcome, error)) (outcome, error) {
	advance := func(question []byte) answer {
		given := ask(question)
		at.Document = sha256.Sum256(binary.LittleEndian.AppendUint32(at.Document[:], uint32(given)))
		return given
	}
	var answered []answer
	for next, isKnown := e.transitions.Get(at); isKnown; next, isKnown = e.transitions.Get(at) {
		if next.question == nil {
			next.outcome.isCached = true
			return next.outcome, nil
		}
		answered = append(answered, advance(next.question))
	}
	result, err := evaluate(func(question []byte) (given answer) {
		if len(answered) > 0 {
			given = answered[0]
			answered = answered[1:]
			return given
		}
		e.transitions.Put(at, transition{question: bytes.Clone(question)}, len(question))
		return advance(question)
	})
	if err == nil {
		e.transitions.Put(at, transition{outcome: result}, result.size)
	}
	return result, err
}

// cacheKey is the same for two documents only if the rule cannot tell them apart. It hashes the very bytes that the
// shim reads, so it needs none of cfn's relations on values.
func (e *encoding) cacheKey(reads *engine.Reads, now time.Time) (sum [sha256.Size]byte) {
	hash := sha256.New()
	start, end := e.lastID[0], e.lastID[1]
	// The one resource's logical ID is left out, unless a lookup could find it written elsewhere in the document.
	hasOneResource := len(e.resources) == 2 // the numbers start at 1
	if reads.Repeatable && hasOneResource && (!reads.Lookups || bytes.Count(e.bytes, []byte(e.resources[1])) == 1) {
		hash.Write(e.bytes[:start])
		hash.Write(e.bytes[end:])
	} else {
		hash.Write(binary.LittleEndian.AppendUint64([]byte{0}, uint64(now.Unix())))
		hash.Write(e.bytes)
	}
	hash.Sum(sum[:0])
	return sum
}
