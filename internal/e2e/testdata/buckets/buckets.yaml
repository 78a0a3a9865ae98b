media: {bucket: acme-media}
