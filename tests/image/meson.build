test_programs += {'image-heads': files('test-heads.c')}
