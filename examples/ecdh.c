/* A server agrees a secret with each of its clients in one call. One client sends rubbish. */
#include <parcurve/parcurve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { clients = 100, key_size = 65, secret_size = 32 };

static void check(parcurve_status status) {
  if (status == PARCURVE_OK) return;
  fprintf(stderr, "%s\n", parcurve_status_message(status));
  exit(1);
}

static parcurve_key* new_key(const parcurve_curve* curve, uint8_t* public_key) {
  parcurve_key* key = NULL;
  check(parcurve_key_generate(curve, &key));
  check(parcurve_key_public(curve, key,
                            &(parcurve_output){.data = public_key, .stride = key_size, .count = 1}));
  return key;
}

int main(void) {
  parcurve_curve* curve = NULL;
  check(parcurve_curve_load("P-256", &curve, NULL, 0));
  uint8_t server_public[key_size];
  parcurve_key* server = new_key(curve, server_public);

  /* Each client makes a key, and derives its secret from the server's. */
  uint8_t sent[clients][key_size];
  uint8_t theirs[clients][secret_size];
  parcurve_bytes peers[clients];
  for (int i = 0; i < clients; ++i) {
    parcurve_key* client = new_key(curve, sent[i]);
    check(parcurve_ecdh(curve, client, &(parcurve_bytes){server_public, key_size}, 1,
                        &(parcurve_output){.data = theirs[i], .stride = secret_size, .count = 1}));
    parcurve_key_free(client);
    peers[i] = (parcurve_bytes){sent[i], key_size};
  }
  sent[7][40] ^= 1;

  /* With room for statuses, a bad peer fails alone. */
  uint8_t ours[clients][secret_size];
  parcurve_status statuses[clients];
  const parcurve_output out = {
      .data = (uint8_t*)ours, .stride = secret_size, .count = clients, .statuses = statuses};
  check(parcurve_ecdh(curve, server, peers, clients, &out));

  int agreed = 0;
  for (int i = 0; i < clients; ++i) {
    if (statuses[i] != PARCURVE_OK) printf("client %d: %s\n", i, parcurve_status_message(statuses[i]));
    agreed += memcmp(ours[i], theirs[i], secret_size) == 0;
  }
  printf("%d of %d clients agree with the server\n", agreed, clients);

  parcurve_key_free(server);
  parcurve_curve_free(curve);
  return agreed == clients - 1 ? 0 : 1;
}
